<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="preprocessing">
      <import name="chronocas.descriptors.Preprocessing"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="parser">
      <import name="chronocas.descriptors.Parser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="events">
      <import name="chronocas.descriptors.thyme.Events"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="category">
      <import name="chronocas.descriptors.thyme.Category"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-rules">
      <import name="chronocas.descriptors.TimeRules"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-tagger">
      <import name="chronocas.descriptors.thyme.TimeTagger"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-kind">
      <import name="chronocas.descriptors.thyme.TimeKind"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-mod">
      <import name="chronocas.descriptors.TimeMod"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-normalizer">
      <import name="chronocas.descriptors.TimeNormalizer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="cues">
      <import name="chronocas.descriptors.StatusCues"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="polarity">
      <import name="chronocas.descriptors.thyme.Polarity"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="modality">
      <import name="chronocas.descriptors.thyme.Modality"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="contextual-modality">
      <import name="chronocas.descriptors.thyme.ContextualModality"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="thyme-type">
      <import name="chronocas.descriptors.thyme.Type"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="doc-time-rel">
      <import name="chronocas.descriptors.thyme.DocTimeRel"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="containers">
      <import name="chronocas.descriptors.thyme.Containers"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="event-links">
      <import name="chronocas.descriptors.thyme.EventLinks"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="closure">
      <import name="chronocas.descriptors.thyme.Closure"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="leading-dates">
      <import name="chronocas.descriptors.LeadingDateLinker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="experiencer">
      <import name="chronocas.descriptors.EventExperiencer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="encounter">
      <import name="chronocas.descriptors.EventEncounter"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="dates">
      <import name="chronocas.descriptors.EventDater"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>thyme</name>
    <description>Head-word events with THYME's attributes, times, and narrative containers by tree kernels. Its weights are in the package chronocas-thyme-e3c, and are for non-commercial use only (CC BY-NC).</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>preprocessing</node>
        <node>parser</node>
        <node>events</node>
        <node>category</node>
        <node>time-rules</node>
        <node>time-tagger</node>
        <node>time-kind</node>
        <node>time-mod</node>
        <node>time-normalizer</node>
        <node>cues</node>
        <node>polarity</node>
        <node>modality</node>
        <node>contextual-modality</node>
        <node>thyme-type</node>
        <node>doc-time-rel</node>
        <node>containers</node>
        <node>event-links</node>
        <node>closure</node>
        <node>leading-dates</node>
        <node>experiencer</node>
        <node>encounter</node>
        <node>dates</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

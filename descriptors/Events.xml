<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="preprocessing">
      <import name="chronocas.descriptors.Preprocessing"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="cues">
      <import name="chronocas.descriptors.StatusCues"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="events">
      <import name="chronocas.descriptors.EventTagger"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="category">
      <import name="chronocas.descriptors.EventCategory"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Events</name>
    <description>Preprocessing and status cues, then events and their categories.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>preprocessing</node>
        <node>cues</node>
        <node>events</node>
        <node>category</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

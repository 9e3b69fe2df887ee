<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="find-events">
      <import name="chronocas.descriptors.Events"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="find-times">
      <import name="chronocas.descriptors.Times"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="statuses">
      <import name="chronocas.descriptors.Statuses"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="encounter">
      <import name="chronocas.descriptors.EventEncounter"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="containers">
      <import name="chronocas.descriptors.ContainerLinker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="leading-dates">
      <import name="chronocas.descriptors.LeadingDateLinker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="event-links">
      <import name="chronocas.descriptors.EventLinker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="dates">
      <import name="chronocas.descriptors.EventDater"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>clinical</name>
    <description>Events, times, narrative containers and a date for each event.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>find-events</node>
        <node>find-times</node>
        <node>statuses</node>
        <node>encounter</node>
        <node>containers</node>
        <node>leading-dates</node>
        <node>event-links</node>
        <node>dates</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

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
    <delegateAnalysisEngine key="find-times">
      <import name="chronocas.descriptors.Times"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="statuses">
      <import name="chronocas.descriptors.Statuses"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="links">
      <import name="chronocas.descriptors.i2b2.Links"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>i2b2</name>
    <description>Events, times and BEFORE, AFTER and OVERLAP links, as in the i2b2 2012 task.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>joint_categories</name>
        <description>Whether the CRF also gives categories. In the paper it finds boundaries, and an SVM follows.</description>
        <type>Boolean</type>
        <overrides>
          <parameter>events/labelled</parameter>
        </overrides>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>joint_categories</name>
        <value>
          <boolean>false</boolean>
        </value>
      </nameValuePair>
    </configurationParameterSettings>
    <flowConstraints>
      <fixedFlow>
        <node>preprocessing</node>
        <node>cues</node>
        <node>events</node>
        <node>category</node>
        <node>find-times</node>
        <node>statuses</node>
        <node>links</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

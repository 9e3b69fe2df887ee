<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="polarity">
      <import name="chronocas.descriptors.EventPolarity"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="modality">
      <import name="chronocas.descriptors.EventModality"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="experiencer">
      <import name="chronocas.descriptors.EventExperiencer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="doc-time-rel">
      <import name="chronocas.descriptors.EventDocTimeRel"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Statuses</name>
    <description>Whether each event happened, to whom, and when in relation to the note.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>polarity</node>
        <node>modality</node>
        <node>experiencer</node>
        <node>doc-time-rel</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="time-rules">
      <import name="chronocas.descriptors.TimeRules"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-tagger">
      <import name="chronocas.descriptors.TimeTagger"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-kind">
      <import name="chronocas.descriptors.TimeKind"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-mod">
      <import name="chronocas.descriptors.TimeMod"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="time-normalizer">
      <import name="chronocas.descriptors.TimeNormalizer"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Times</name>
    <description>Find times, and give each its kind, modifier and value. It needs tokens and sentences.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>time-rules</node>
        <node>time-tagger</node>
        <node>time-kind</node>
        <node>time-mod</node>
        <node>time-normalizer</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

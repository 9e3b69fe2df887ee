<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="sections">
      <import name="chronocas.descriptors.Sectionizer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="tokens">
      <import name="chronocas.descriptors.Tokenizer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="sentences">
      <import name="chronocas.descriptors.SentenceSplitter"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Segmentation</name>
    <description>Sections, tokens and sentences.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>sections</node>
        <node>tokens</node>
        <node>sentences</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

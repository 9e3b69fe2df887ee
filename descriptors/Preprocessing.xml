<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="segmentation">
      <import name="chronocas.descriptors.Segmentation"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="clusters">
      <import name="chronocas.descriptors.BrownClusters"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="pos">
      <import name="chronocas.descriptors.PosTagger"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="lemmas">
      <import name="chronocas.descriptors.Lemmatizer"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="chunks">
      <import name="chronocas.descriptors.Chunker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="lexicon">
      <import name="chronocas.descriptors.Lexicon"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Preprocessing</name>
    <description>Sections, tokens, sentences, word clusters, tags, lemmas, chunks and lexicon terms.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>segmentation</node>
        <node>clusters</node>
        <node>pos</node>
        <node>lemmas</node>
        <node>chunks</node>
        <node>lexicon</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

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
    <delegateAnalysisEngine key="parser">
      <import name="chronocas.descriptors.Parser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="dependencies">
      <import name="chronocas.descriptors.Dependencies"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Syntax</name>
    <description>Tags, lemmas, chunks, trees and dependencies for every sentence.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>segmentation</node>
        <node>clusters</node>
        <node>pos</node>
        <node>lemmas</node>
        <node>chunks</node>
        <node>parser</node>
        <node>dependencies</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="parser">
      <import name="chronocas.descriptors.Parser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="dependencies">
      <import name="chronocas.descriptors.Dependencies"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="within-ranker">
      <import name="chronocas.descriptors.i2b2.WithinRanker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="within-types">
      <import name="chronocas.descriptors.i2b2.WithinTypes"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="across-ranker">
      <import name="chronocas.descriptors.i2b2.AcrossRanker"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="across-types">
      <import name="chronocas.descriptors.i2b2.AcrossTypes"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="section-time">
      <import name="chronocas.descriptors.i2b2.SectionTime"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Links</name>
    <description>The i2b2 paper's links: ranked and typed within and across sentences, and then to the section times.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>parser</node>
        <node>dependencies</node>
        <node>within-ranker</node>
        <node>within-types</node>
        <node>across-ranker</node>
        <node>across-types</node>
        <node>section-time</node>
      </fixedFlow>
    </flowConstraints>
  </analysisEngineMetaData>
</analysisEngineDescription>

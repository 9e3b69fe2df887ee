<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>false</primitive>
  <delegateAnalysisEngineSpecifiers>
    <delegateAnalysisEngine key="preprocessing">
      <import name="chronocas.descriptors.Preprocessing"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="links">
      <import name="chronocas.descriptors.i2b2.Links"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>GivenMentions</name>
    <description>The i2b2 links alone, for notes that come with their events and times.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <flowConstraints>
      <fixedFlow>
        <node>preprocessing</node>
        <node>links</node>
      </fixedFlow>
    </flowConstraints>
    <capabilities>
      <capability>
        <inputs>
          <type>chronocas.type.Event</type>
          <type>chronocas.type.Timex</type>
        </inputs>
        <outputs/>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>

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
    <delegateAnalysisEngine key="parser">
      <import name="chronocas.descriptors.Parser"/>
    </delegateAnalysisEngine>
    <delegateAnalysisEngine key="containers">
      <import name="chronocas.descriptors.thyme.PaperContainers"/>
    </delegateAnalysisEngine>
  </delegateAnalysisEngineSpecifiers>
  <analysisEngineMetaData>
    <name>Paper</name>
    <description>The best system of Miller et al. (2013), for notes that come with events and times.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>sentences_with</name>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
        <overrides>
          <parameter>parser/sentences_with</parameter>
        </overrides>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>sentences_with</name>
        <value>
          <string>time-and-event</string>
        </value>
      </nameValuePair>
    </configurationParameterSettings>
    <flowConstraints>
      <fixedFlow>
        <node>segmentation</node>
        <node>clusters</node>
        <node>pos</node>
        <node>parser</node>
        <node>containers</node>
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

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>sentences</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>SentenceSplitter</name>
    <description>Find sentences. A header line or a list item is one, and a line that was only wrapped does not end one.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <typeSystemDescription>
      <imports>
        <import name="chronocas.typesystem.TypeSystem"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>

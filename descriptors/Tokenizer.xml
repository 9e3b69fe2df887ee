<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>tokenizer</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Tokenizer</name>
    <description>Split text into tokens. "q.i.d.", "s/p" and "3/8/2021" stay whole; "40mg" and "left-sided" are split.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <typeSystemDescription>
      <imports>
        <import name="chronocas.typesystem.TypeSystem"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs/>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>

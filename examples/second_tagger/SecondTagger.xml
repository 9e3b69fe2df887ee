<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>second_tagger.py:SecondTagger</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>SecondTagger</name>
    <description>Mark the dates and clock times that parsedatetime finds.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <typeSystemDescription>
      <imports>
        <import name="chronocas.typesystem.TypeSystem"/>
      </imports>
      <types>
        <typeDescription>
          <name>example.type.OtherTime</name>
          <supertypeName>uima.tcas.Annotation</supertypeName>
          <features>
            <featureDescription>
              <name>kind</name>
              <rangeTypeName>uima.cas.String</rangeTypeName>
            </featureDescription>
          </features>
        </typeDescription>
      </types>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
        </inputs>
        <outputs>
          <type>example.type.OtherTime</type>
          <feature>example.type.OtherTime:kind</feature>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>dependencies</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Dependencies</name>
    <description>Tie each word of a parsed sentence to its head: in "She fell on Monday", "Monday" is the pobj of "on".</description>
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
          <type>chronocas.type.Phrase</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.syntax.type.dependency.Dependency</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>time-rules</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>TimeRules</name>
    <description>Mark the phrases that the time rules match: "3 days PTA" and "q6h", but not "120/80" or "7/10 pain".</description>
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
          <type>chronocas.type.TimeCandidate</type>
          <feature>chronocas.type.TimeCandidate:kind</feature>
          <feature>chronocas.type.TimeCandidate:rule</feature>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
  <externalResourceDependencies>
    <externalResourceDependency>
      <key>site_rules</key>
      <description/>
      <optional>true</optional>
    </externalResourceDependency>
  </externalResourceDependencies>
</analysisEngineDescription>

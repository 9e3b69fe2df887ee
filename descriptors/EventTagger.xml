<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>event-tagger</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>EventTagger</name>
    <description>Find the boundaries of events with a CRF.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>algorithm</name>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>iterations</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>l1</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>l2</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>smallest_weight</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>features</name>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>true</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>labelled</name>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>eagerness</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>algorithm</name>
        <value>
          <string>lbfgs</string>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>iterations</name>
        <value>
          <integer>80</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>l1</name>
        <value>
          <float>0.1</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>l2</name>
        <value>
          <float>1.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>smallest_weight</name>
        <value>
          <float>0.1</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>zeroed</string>
            <string>at(zeroed, -1)</string>
            <string>at(zeroed, 1)</string>
            <string>at(zeroed, -2)</string>
            <string>at(zeroed, 2)</string>
            <string>shape</string>
            <string>at(shape, 1)</string>
            <string>suffix(2)</string>
            <string>suffix(3)</string>
            <string>suffix(4)</string>
            <string>suffix(5)</string>
            <string>prefix(4)</string>
            <string>prefix(6)</string>
            <string>pos</string>
            <string>at(pos, -1)</string>
            <string>at(pos, 1)</string>
            <string>at(pos, 2)</string>
            <string>chunk</string>
            <string>at(chunk, 1)</string>
            <string>both(at(zeroed, -1), zeroed)</string>
            <string>both(zeroed, at(zeroed, 1))</string>
            <string>window(zeroed, -4, -1)</string>
            <string>window(zeroed, 1, 4)</string>
            <string>section</string>
            <string>cluster('notes-1000')</string>
            <string>at(cluster('notes-1000'), -1)</string>
            <string>at(cluster('notes-1000'), 1)</string>
            <string>cluster('notes-100')</string>
            <string>at(cluster('notes-100'), -1)</string>
            <string>at(cluster('notes-100'), 1)</string>
            <string>cut(cluster('notes-1000'), 8)</string>
            <string>concept_type</string>
            <string>concept_group</string>
            <string>at(concept_group, 1)</string>
            <string>at(concept_group, -1)</string>
            <string>at(concept_group, 2)</string>
            <string>spans('chronocas.type.StatusCue', 'status')</string>
            <string>at(spans('chronocas.type.StatusCue', 'status'), -1)</string>
            <string>both(concept_group, at(shape, -1))</string>
            <string>both(concept_group, at(shape, 1))</string>
            <string>lemma</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>labelled</name>
        <value>
          <boolean>true</boolean>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>eagerness</name>
        <value>
          <float>0.2</float>
        </value>
      </nameValuePair>
    </configurationParameterSettings>
    <typeSystemDescription>
      <imports>
        <import name="chronocas.typesystem.TypeSystem"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>chronocas.type.Event</type>
        </outputs>
      </capability>
    </capabilities>
  </analysisEngineMetaData>
  <externalResourceDependencies>
    <externalResourceDependency>
      <key>model</key>
      <description/>
      <optional>false</optional>
    </externalResourceDependency>
  </externalResourceDependencies>
  <resourceManagerConfiguration>
    <externalResources>
      <externalResource>
        <name>descriptors.EventTagger.model</name>
        <description></description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas/resources/models/events.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>descriptors.EventTagger.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

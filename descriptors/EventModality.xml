<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>event-modality</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>EventModality</name>
    <description>Tell factual, possible, conditional and proposed events apart.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>cost</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>balance</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>calibrated</name>
        <type>Boolean</type>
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
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>cost</name>
        <value>
          <float>0.04</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>balance</name>
        <value>
          <float>0.4</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>calibrated</name>
        <value>
          <boolean>false</boolean>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>smallest_weight</name>
        <value>
          <float>0.005</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>cue_scopes</string>
            <string>cue_gaps</string>
            <string>cue_words</string>
            <string>before(lower, 4)</string>
            <string>after(lower, 2)</string>
            <string>preceding(lower, 1)</string>
            <string>preceding(lower, 2)</string>
            <string>following(lower, 2)</string>
            <string>inside(lower)</string>
            <string>attribute('chronocas.type.Event', 'eventType')</string>
            <string>first(section)</string>
            <string>crossed(attribute('chronocas.type.Event', 'eventType'), cue_scopes)</string>
            <string>verbs</string>
            <string>opening(lower, 1)</string>
            <string>crossed(attribute('chronocas.type.Event', 'eventType'), first(section))</string>
            <string>crossed(attribute('chronocas.type.Event', 'eventType'), verbs)</string>
            <string>before(lower, 12)</string>
            <string>lead_in</string>
            <string>outline_before(3)</string>
            <string>opening(pos, 2)</string>
            <string>before(cluster('notes-1000'), 4)</string>
            <string>tense</string>
          </array>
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
          <type>chronocas.type.Event</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <feature>chronocas.type.Event:modality</feature>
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
        <name>descriptors.EventModality.model</name>
        <description></description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas/resources/models/event-modality.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>descriptors.EventModality.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

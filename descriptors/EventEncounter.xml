<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>event-encounter</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>EventEncounter</name>
    <description>Find the events of the day of the visit, admission or discharge that no phrase dates.</description>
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
          <float>0.03</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>balance</name>
        <value>
          <float>0.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>calibrated</name>
        <value>
          <boolean>true</boolean>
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
            <string>before(lower, 4)</string>
            <string>preceding(lower, 1)</string>
            <string>inside(lower)</string>
            <string>attribute('chronocas.type.Event', 'eventType')</string>
            <string>verbs</string>
            <string>attribute('chronocas.type.Event', 'modality')</string>
            <string>crossed(attribute('chronocas.type.Event', 'polarity'), first(section))</string>
            <string>last_date</string>
            <string>crossed(note_kind, first(section))</string>
            <string>opening(lower, 1)</string>
            <string>after(lower, 2)</string>
            <string>note_kind</string>
            <string>crossed(last_date, first(section))</string>
            <string>crossed(story_place, first(section))</string>
            <string>crossed(note_kind, story_place)</string>
            <string>first(section)</string>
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
          <feature>chronocas.type.Event:encounter</feature>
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
        <name>descriptors.EventEncounter.model</name>
        <description></description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas/resources/models/event-encounter.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>descriptors.EventEncounter.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

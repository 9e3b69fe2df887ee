<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>container-linker</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>ContainerLinker</name>
    <description>Link events to the times in their sentence: CONTAINS, or else BEGINS-ON, ENDS-ON, BEFORE or OVERLAP.</description>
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
      <configurationParameter>
        <name>threshold</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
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
            <string>crossed(source(attribute('chronocas.type.Timex', 'timexType')), order)</string>
            <string>crossed(source(attribute('chronocas.type.Timex', 'timexType')), target(attribute('chronocas.type.Event', 'eventType')))</string>
            <string>crossed(source(attribute('chronocas.type.Timex', 'timexType')), source(preceding(lower, 1)))</string>
            <string>crossed(source(preceding(lower, 1)), order)</string>
            <string>crossed(source(preceding(lower, 1)), target(attribute('chronocas.type.Event', 'modality')))</string>
            <string>rival_time</string>
            <string>between(lower)</string>
            <string>between_whole(lower, 3)</string>
            <string>source(inside(zeroed))</string>
            <string>source(following(lower, 1))</string>
            <string>target(last(lower))</string>
            <string>target(preceding(lower, 1))</string>
            <string>target(verbs)</string>
            <string>crossed(order, source(outline_before(2)))</string>
            <string>crossed(order, source(outline_after(2)))</string>
            <string>target(outline_before(3))</string>
            <string>source(first(section))</string>
            <string>crossed(source(tense), target(attribute('chronocas.type.Event', 'modality')))</string>
            <string>crossed(source(tense), target(attribute('chronocas.type.Event', 'docTimeRel')))</string>
            <string>crossed(source(tense), target(verbs))</string>
            <string>target(overlap('chronocas.type.Concept', 'tui'))</string>
            <string>crossed(source(attribute('chronocas.type.Timex', 'timexType')), outline_past_list)</string>
            <string>crossed(source(preceding(lower, 1)), outline_past_list)</string>
            <string>crossed(order, distance)</string>
            <string>target(before(lower, 3))</string>
            <string>target(after(lower, 3))</string>
            <string>target(following(lower, 1))</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>threshold</name>
        <value>
          <float>0.4</float>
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
          <type>chronocas.type.Timex</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>chronocas.type.TemporalLink</type>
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
        <name>descriptors.ContainerLinker.model</name>
        <description></description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas/resources/models/containers.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>descriptors.ContainerLinker.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

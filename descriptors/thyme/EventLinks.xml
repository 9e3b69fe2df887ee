<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>narrative-linker</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>EventLinks</name>
    <description>Link the events of a sentence to each other, and its first events to those of the sentence before.</description>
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
      <configurationParameter>
        <name>back</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>openers</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>cost</name>
        <value>
          <float>0.01</float>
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
            <string>events_between</string>
            <string>head_path</string>
            <string>outline_between</string>
            <string>between_whole(lower, 3)</string>
            <string>between(lemma)</string>
            <string>crossed(sentences_apart, source(event_rank), target(event_rank))</string>
            <string>crossed(events_between, source(event_rank))</string>
            <string>crossed(sentences_apart, source(first(lemma)))</string>
            <string>crossed(sentences_apart, target(first(lemma)))</string>
            <string>crossed(sentences_apart, source(first(cluster('notes-100'))))</string>
            <string>crossed(sentences_apart, target(first(cluster('notes-100'))))</string>
            <string>crossed(sentences_apart, source(first(pos)), target(first(pos)))</string>
            <string>crossed(sentences_apart, source(first(role)), target(first(role)))</string>
            <string>crossed(sentences_apart, source(following(lemma, 1)))</string>
            <string>crossed(sentences_apart, target(preceding(lemma, 1)))</string>
            <string>crossed(sentences_apart, source(preceding(lemma, 1)))</string>
            <string>crossed(sentences_apart, target(following(lemma, 1)))</string>
            <string>crossed(sentences_apart, source(first(governor(lemma))))</string>
            <string>crossed(sentences_apart, target(first(governor(lemma))))</string>
            <string>crossed(sentences_apart, source(attribute('chronocas.type.Event', 'eventType')), target(attribute('chronocas.type.Event', 'eventType')))</string>
            <string>crossed(events_between, source(first(role)))</string>
            <string>crossed(sentences_apart, source(event_rank), source(first(role)), target(first(coarse_pos)))</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>threshold</name>
        <value>
          <float>0.25</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>back</name>
        <value>
          <integer>4</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>openers</name>
        <value>
          <integer>3</integer>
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
        <name>thyme.EventLinks.model</name>
        <description>The thyme weights are for non-commercial use only (CC BY-NC), so they come apart. Install them from a checkout with `pip install ./plugins/thyme-e3c`, or train your own with `chronocas train GOLD -d thyme -o DIR`.</description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas_thyme_e3c/models/event-links.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>thyme.EventLinks.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

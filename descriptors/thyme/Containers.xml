<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>kernel-linker</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Containers</name>
    <description>Link events to the times in their sentence with tree kernels. CONTAINS competes with the other relations.</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>feature_kernel</name>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>degree</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>gamma</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>combination</name>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>tree_weight</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>decay</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>cost</name>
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
        <name>trees</name>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>threshold</name>
        <type>Float</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>most_pairs</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>feature_kernel</name>
        <value>
          <string>polynomial</string>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>degree</name>
        <value>
          <integer>3</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>gamma</name>
        <value>
          <float>1.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>combination</name>
        <value>
          <string>sum</string>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>tree_weight</name>
        <value>
          <float>0.05</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>decay</name>
        <value>
          <float>0.5</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>cost</name>
        <value>
          <float>2.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>crossed(source(argument_class), order)</string>
            <string>crossed(source(argument_class), source(preceding(lower, 1)))</string>
            <string>crossed(source(argument_class), source(following(lower, 1)))</string>
            <string>crossed(source(preceding(lower, 1)), order)</string>
            <string>crossed(source(following(lower, 1)), order)</string>
            <string>crossed(source(following(lower, 1)), order, nearness)</string>
            <string>crossed(source(preceding(lower, 1)), order, nearness)</string>
            <string>crossed(source(argument_class), order, nearness)</string>
            <string>crossed(order, distance)</string>
            <string>outline_between</string>
            <string>rival_time</string>
            <string>head_path</string>
            <string>between_whole(lower, 3)</string>
            <string>source(last(lemma))</string>
            <string>source(first(zeroed))</string>
            <string>target(first(lemma))</string>
            <string>target(first(cluster('notes-100')))</string>
            <string>crossed(source(argument_class), target(first(coarse_pos)))</string>
            <string>crossed(source(argument_class), target(attribute('chronocas.type.Event', 'eventType')))</string>
            <string>crossed(order, target(first(role)))</string>
            <string>crossed(order, target(event_rank))</string>
            <string>target(preceding(lower, 1))</string>
            <string>target(argument_class)</string>
            <string>attachment('events')</string>
            <string>attachment('verbs')</string>
            <string>crossed(attachment('events'), target(first(role)))</string>
            <string>crossed(attachment('events'), order, target(first(coarse_pos)))</string>
            <string>crossed(attachment('events'), source(argument_class))</string>
            <string>crossed(attachment('events'), source(introducer))</string>
            <string>crossed(source(argument_class), source(introducer))</string>
            <string>crossed(source(introducer), source(following(lower, 1)), order)</string>
            <string>crossed(source(argument_class), source(introducer), target(attribute('chronocas.type.Event', 'eventType')))</string>
            <string>crossed(order, target(outline_before(2)))</string>
            <string>crossed(order, target(outline_after(2)))</string>
            <string>crossed(order, source(outline_before(2)))</string>
            <string>target(following(lower, 1))</string>
            <string>target(first(governor(lemma)))</string>
            <string>target(first(section))</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>trees</name>
        <value>
          <array>
            <string>tree('bag-of-words')</string>
            <string>tree('bag-of-tags')</string>
            <string>tree('path-enclosed')</string>
            <string>tree('path')</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>threshold</name>
        <value>
          <float>0.35</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>most_pairs</name>
        <value>
          <integer>8000</integer>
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
          <feature>chronocas.type.Timex:timexType</feature>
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
        <name>thyme.Containers.model</name>
        <description>The thyme weights are for non-commercial use only (CC BY-NC), so they come apart. Install them from a checkout with `pip install ./plugins/thyme-e3c`, or train your own with `chronocas train GOLD -d thyme -o DIR`.</description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas_thyme_e3c/models/containers.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>thyme.Containers.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>event-tagger</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Events</name>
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
          <float>0.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>l2</name>
        <value>
          <float>2.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>smallest_weight</name>
        <value>
          <float>0.01</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>zeroed</string>
            <string>lemma</string>
            <string>shape</string>
            <string>suffix(2)</string>
            <string>suffix(3)</string>
            <string>suffix(4)</string>
            <string>prefix(4)</string>
            <string>pos</string>
            <string>coarse_pos</string>
            <string>chunk</string>
            <string>spacing</string>
            <string>at(lemma, -1)</string>
            <string>at(lemma, 1)</string>
            <string>at(lemma, -2)</string>
            <string>at(lemma, 2)</string>
            <string>at(pos, -1)</string>
            <string>at(pos, 1)</string>
            <string>at(pos, 2)</string>
            <string>both(pos, at(pos, 1))</string>
            <string>both(at(pos, -1), pos)</string>
            <string>both(chunk, at(chunk, 1))</string>
            <string>both(coarse_pos, both(chunk, at(chunk, 1)))</string>
            <string>window(lemma, -4, -1)</string>
            <string>cut(cluster('notes-1000'), 4)</string>
            <string>cut(cluster('notes-1000'), 6)</string>
            <string>cut(cluster('notes-1000'), 8)</string>
            <string>cut(cluster('notes-1000'), 10)</string>
            <string>cluster('notes-1000')</string>
            <string>cluster('notes-100')</string>
            <string>at(cluster('notes-100'), 1)</string>
            <string>at(cluster('notes-100'), -1)</string>
            <string>role</string>
            <string>both(role, coarse_pos)</string>
            <string>governor(lemma)</string>
            <string>both(role, governor(lemma))</string>
            <string>both(governor(lemma), governor(governor(lemma)))</string>
            <string>both(role, governor(role))</string>
            <string>both(role, lemma)</string>
            <string>both(role, cluster('notes-100'))</string>
            <string>both(lemma, at(coarse_pos, 1))</string>
            <string>concept_type</string>
            <string>concept_group</string>
            <string>both(concept_group, at(concept_group, 1))</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>labelled</name>
        <value>
          <boolean>false</boolean>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>eagerness</name>
        <value>
          <float>0.1</float>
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
        <name>thyme.Events.model</name>
        <description>The thyme weights are for non-commercial use only (CC BY-NC), so they come apart. Install them from a checkout with `pip install ./plugins/thyme-e3c`, or train your own with `chronocas train GOLD -d thyme -o DIR`.</description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas_thyme_e3c/models/events.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>thyme.Events.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

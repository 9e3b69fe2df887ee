<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>time-tagger</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>TimeTagger</name>
    <description>Find the boundaries of times with a CRF that sees what the rules matched.</description>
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
      <configurationParameter>
        <name>snap</name>
        <type>Boolean</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>doubtful_rules</name>
        <type>String</type>
        <multiValued>true</multiValued>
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
          <integer>60</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>l1</name>
        <value>
          <float>0.05</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>l2</name>
        <value>
          <float>0.5</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>smallest_weight</name>
        <value>
          <float>0.0</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>spans('chronocas.type.TimeCandidate', 'kind')</string>
            <string>spans('chronocas.type.TimeCandidate', 'rule')</string>
            <string>at(spans('chronocas.type.TimeCandidate', 'kind'), -1)</string>
            <string>at(spans('chronocas.type.TimeCandidate', 'kind'), 1)</string>
            <string>both(spans('chronocas.type.TimeCandidate', 'kind'), zeroed)</string>
            <string>both(spans('chronocas.type.TimeCandidate', 'rule'), zeroed)</string>
            <string>both(spans('chronocas.type.TimeCandidate', 'kind'), at(zeroed, 1))</string>
            <string>both(spans('chronocas.type.TimeCandidate', 'kind'), pos)</string>
            <string>zeroed</string>
            <string>lemma</string>
            <string>pos</string>
            <string>cluster('notes-100')</string>
            <string>at(zeroed, -1)</string>
            <string>at(zeroed, 1)</string>
            <string>at(zeroed, -2)</string>
            <string>at(zeroed, 2)</string>
            <string>at(lemma, 3)</string>
            <string>at(lemma, 4)</string>
            <string>both(zeroed, at(pos, 1))</string>
            <string>at(cluster('notes-100'), 1)</string>
            <string>at(cluster('notes-100'), -1)</string>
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
          <float>0.5</float>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>snap</name>
        <value>
          <boolean>false</boolean>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>doubtful_rules</name>
        <value>
          <array/>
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
          <type>chronocas.type.TimeCandidate</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>chronocas.type.Timex</type>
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
        <name>thyme.TimeTagger.model</name>
        <description>The thyme weights are for non-commercial use only (CC BY-NC), so they come apart. Install them from a checkout with `pip install ./plugins/thyme-e3c`, or train your own with `chronocas train GOLD -d thyme -o DIR`.</description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas_thyme_e3c/models/time-tagger.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>thyme.TimeTagger.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

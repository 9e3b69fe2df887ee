<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>time-kind</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>TimeKind</name>
    <description>Tell dates, clock times, durations, frequencies, counts and words such as "postoperatively" apart.</description>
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
          <float>0.1</float>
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
            <string>first(spans('chronocas.type.TimeCandidate', 'kind'))</string>
            <string>first(spans('chronocas.type.TimeCandidate', 'rule'))</string>
            <string>inside(zeroed)</string>
            <string>whole(zeroed)</string>
            <string>last(lemma)</string>
            <string>beside(lower, -1)</string>
            <string>beside(lower, 1)</string>
            <string>crossed(first(spans('chronocas.type.TimeCandidate', 'rule')), beside(lower, -1))</string>
            <string>crossed(first(spans('chronocas.type.TimeCandidate', 'rule')), beside(lower, 1))</string>
            <string>crossed(first(spans('chronocas.type.TimeCandidate', 'kind')), last(pos))</string>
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
          <type>chronocas.type.Timex</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <feature>chronocas.type.Timex:timexType</feature>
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
        <name>thyme.TimeKind.model</name>
        <description>The thyme weights are for non-commercial use only (CC BY-NC), so they come apart. Install them from a checkout with `pip install ./plugins/thyme-e3c`, or train your own with `chronocas train GOLD -d thyme -o DIR`.</description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas_thyme_e3c/models/time-kind.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>thyme.TimeKind.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

<?xml version='1.0' encoding='UTF-8'?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>parser</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>Parser</name>
    <description>Add the phrases of each chosen sentence: "(S (NP She) (VP fell (PP on (NP Monday))) .)".</description>
    <version>1</version>
    <vendor>chronocas</vendor>
    <configurationParameters>
      <configurationParameter>
        <name>features</name>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>true</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>templates</name>
        <type>String</type>
        <multiValued>true</multiValued>
        <mandatory>true</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>sentences_with</name>
        <type>String</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>beam</name>
        <type>Integer</type>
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
        <name>hash_bits</name>
        <type>Integer</type>
        <multiValued>false</multiValued>
        <mandatory>false</mandatory>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings>
      <nameValuePair>
        <name>features</name>
        <value>
          <array>
            <string>zeroed</string>
            <string>pos</string>
            <string>shape</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>templates</name>
        <value>
          <array>
            <string>s0.label s0.head:pos</string>
            <string>s0.label s0.head:zeroed</string>
            <string>s1.label s1.head:pos</string>
            <string>s1.label s1.head:zeroed</string>
            <string>s2.label s2.head:pos</string>
            <string>s2.label s2.head:zeroed</string>
            <string>s3.label s3.head:pos</string>
            <string>q0:zeroed q0:pos</string>
            <string>q1:zeroed q1:pos</string>
            <string>q2:pos q1:pos q0:pos</string>
            <string>q2:zeroed</string>
            <string>q3:pos q2:pos q1:pos</string>
            <string>q0:pos</string>
            <string>q0:shape</string>
            <string>s0.label s0.left_label s0.left:zeroed</string>
            <string>s0.label s0.right_label s0.right:zeroed</string>
            <string>s1.label s1.left_label s1.left:zeroed</string>
            <string>s1.label s1.right_label s1.right:zeroed</string>
            <string>s0.label s0.left_label s0.right_label</string>
            <string>s1.label s1.left_label s1.right_label s0.label</string>
            <string>s0.head:zeroed s1.head:zeroed</string>
            <string>s0.head:zeroed s0.label s1.label</string>
            <string>s0.label s1.head:zeroed s1.label</string>
            <string>s0.label s1.label</string>
            <string>s0.head:zeroed q0:zeroed</string>
            <string>s0.head:zeroed s0.label q0:pos</string>
            <string>s0.label q0:zeroed</string>
            <string>s0.label q0:pos</string>
            <string>q0:zeroed q1:zeroed</string>
            <string>q0:zeroed q1:pos</string>
            <string>q0:pos q1:zeroed</string>
            <string>s1.head:zeroed q0:zeroed</string>
            <string>s1.head:zeroed s1.label q0:pos</string>
            <string>s1.label q0:zeroed</string>
            <string>s1.label q0:pos</string>
            <string>s0.label s1.label s2.label</string>
            <string>s0.head:zeroed s1.label s2.label</string>
            <string>s0.label s1.head:zeroed q0:pos</string>
            <string>s0.label s1.label s2.head:zeroed</string>
            <string>s0.label s1.label q0:pos</string>
            <string>s0.head:pos s1.head:pos s0.label s1.label</string>
            <string>s0.label s1.label q0:zeroed</string>
            <string>s0.label s1.label s2.label q0:pos</string>
            <string>s0.label s1.label s2.label s3.label</string>
            <string>s0.label q0:pos q1:pos</string>
            <string>s0.label s0.first:zeroed</string>
            <string>s0.label s0.first:pos s0.last:pos</string>
            <string>s0.label s0.last:zeroed q0:pos</string>
            <string>s1.label s1.first:zeroed s0.label</string>
            <string>s1.label s1.first:pos s1.last:pos s0.label</string>
            <string>s1.last:zeroed s0.label s0.first:pos</string>
            <string>s0.first:zeroed s1.head:zeroed s1.label</string>
            <string>s0.label s0.length s1.label s1.length</string>
            <string>s0.label s0.first:pos s1.last:pos q0:pos</string>
            <string>s2.last:pos s1.label s1.first:pos s0.label</string>
            <string>s0.head:shape s0.label s1.label</string>
            <string>s0.head:zeroed s2.head:zeroed s1.head:pos</string>
            <string>s0.head:pos s1.head:pos s2.head:pos q0:pos</string>
          </array>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>sentences_with</name>
        <value>
          <string>all</string>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>beam</name>
        <value>
          <integer>8</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>iterations</name>
        <value>
          <integer>5</integer>
        </value>
      </nameValuePair>
      <nameValuePair>
        <name>hash_bits</name>
        <value>
          <integer>24</integer>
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
          <type>de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence</type>
          <type>de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token</type>
        </inputs>
        <outputs>
          <type>chronocas.type.Phrase</type>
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
        <name>descriptors.Parser.model</name>
        <description></description>
        <fileResourceSpecifier>
          <fileUrl>file:chronocas/resources/models/parser.model</fileUrl>
        </fileResourceSpecifier>
      </externalResource>
    </externalResources>
    <externalResourceBindings>
      <externalResourceBinding>
        <key>model</key>
        <resourceName>descriptors.Parser.model</resourceName>
      </externalResourceBinding>
    </externalResourceBindings>
  </resourceManagerConfiguration>
</analysisEngineDescription>

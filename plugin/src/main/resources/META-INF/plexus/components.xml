<?xml version="1.0" encoding="UTF-8"?>
<!-- The packaging "superbuild". -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.lifecycle.mapping.LifecycleMapping</role>
      <role-hint>superbuild</role-hint>
      <implementation>org.apache.maven.lifecycle.mapping.DefaultLifecycleMapping</implementation>
      <configuration>
        <lifecycles>
          <lifecycle>
            <id>default</id>
            <phases>
              <compile>${project.groupId}:${project.artifactId}:${project.version}:build</compile>
              <test>${project.groupId}:${project.artifactId}:${project.version}:test</test>
              <package>${project.groupId}:${project.artifactId}:${project.version}:package</package>
              <verify>${project.groupId}:${project.artifactId}:${project.version}:verify</verify>
              <install>org.apache.maven.plugins:maven-install-plugin:${install-plugin.version}:install</install>
              <deploy>org.apache.maven.plugins:maven-deploy-plugin:${deploy-plugin.version}:deploy</deploy>
            </phases>
          </lifecycle>
        </lifecycles>
      </configuration>
    </component>
    <component>
      <role>org.apache.maven.artifact.handler.ArtifactHandler</role>
      <role-hint>superbuild</role-hint>
      <implementation>org.apache.maven.artifact.handler.DefaultArtifactHandler</implementation>
      <configuration>
        <type>superbuild</type>
        <!-- Every archive has a classifier, so the POM is the main artifact, and install and deploy miss none. -->
        <extension>pom</extension>
        <language>none</language>
        <addedToClasspath>false</addedToClasspath>
      </configuration>
    </component>
  </components>
</component-set>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.superbuild</groupId>
    <artifactId>superbuild-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>superbuild-it</artifactId>
  <packaging>pom</packaging>

  <name>Superbuild integration tests</name>

  <properties>
    <skipTests>false</skipTests>
    <invoker.skip>${skipTests}</invoker.skip>
    <invoker.parallelThreads>2</invoker.parallelThreads>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <googletest.dir>/usr/src/googletest</googletest.dir>
    <example.dir>${project.basedir}/../toml-manifests</example.dir>
    <fixtures.dir>${project.basedir}/src/fixtures</fixtures.dir>
    <!-- Each test's JVM lives for a few seconds, so a quick start is worth more than fast code. -->
    <quick.start>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData --enable-native-access=ALL-UNNAMED</quick.start>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.superbuild</groupId>
      <artifactId>superbuild-maven-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Puts Build.groovy on the scripts' class path. -->
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>testResources</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <configuration>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
          <!-- It runs alone and first, so the others do not race to fetch what a goal prefix needs. -->
          <setupIncludes>
            <setupInclude>help/pom.xml</setupInclude>
          </setupIncludes>
          <goals>
            <goal>package</goal>
          </goals>
          <preBuildHookScript>setup</preBuildHookScript>
          <postBuildHookScript>verify</postBuildHookScript>
          <addTestClassPath>true</addTestClassPath>
          <mavenOpts>${quick.start}</mavenOpts>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <scriptVariables>
            <testsRequired>${tests.required}</testsRequired>
            <googletestDir>${googletest.dir}</googletestDir>
            <conformanceDir>${conformance.dir}</conformanceDir>
            <exampleDir>${example.dir}</exampleDir>
            <pluginVersion>${project.version}</pluginVersion>
            <mavenHome>${maven.home}</mavenHome>
            <mavenOpts>${quick.start}</mavenOpts>
          </scriptVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Runs the benchmarks in place of the tests. -->
      <id>benchmarks</id>
      <properties>
        <invoker.skip>false</invoker.skip>
        <invoker.parallelThreads>1</invoker.parallelThreads>
        <invoker.projectsDirectory>${project.basedir}/src/bench</invoker.projectsDirectory>
      </properties>
    </profile>
  </profiles>
</project>

<!-- Runs the benchmarks through verify.groovy, and is also the POM of each project that they time. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.superbuild.bench</groupId>
  <artifactId>sdk</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <pluginRepositories>
    <pluginRepository>
      <id>outer-build</id>
      <url>@localRepositoryUrl@</url>
      <releases>
        <checksumPolicy>ignore</checksumPolicy>
      </releases>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.superbuild</groupId>
        <artifactId>superbuild-maven-plugin</artifactId>
        <version>@project.version@</version>
      </plugin>
    </plugins>
  </build>
</project>

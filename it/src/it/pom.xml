<!-- The parent of every test project. It binds the plugin to the lifecycle. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.superbuild.it</groupId>
  <artifactId>parent</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <properties>
    <!-- No test sees another's stages, or fills the user's cache. -->
    <superbuild.cache.dir>${project.build.directory}/cache</superbuild.cache.dir>
  </properties>

  <pluginRepositories>
    <!-- The tests have a local repository of their own, and fill it from the user's before they download anything. -->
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
        <executions>
          <execution>
            <goals>
              <goal>build</goal>
              <goal>package</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>@install-plugin.version@</version>
      </plugin>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>@deploy-plugin.version@</version>
      </plugin>
    </plugins>
  </build>
</project>

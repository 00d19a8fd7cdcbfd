<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>answer</artifactId>
  <version>1.0</version>
  <packaging>superbuild</packaging>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.superbuild</groupId>
        <artifactId>superbuild-maven-plugin</artifactId>
        <version>@project.version@</version>
        <extensions>true</extensions>
      </plugin>
    </plugins>
  </build>
</project>

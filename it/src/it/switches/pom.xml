<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.superbuild.it</groupId>
    <artifactId>parent</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>switches</artifactId>
  <packaging>pom</packaging>
  <modules>
    <module>left</module>
    <module>right</module>
  </modules>
  <properties>
    <superbuild.skip>true</superbuild.skip>
  </properties>
</project>

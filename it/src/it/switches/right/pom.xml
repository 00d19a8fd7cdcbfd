<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.superbuild.it</groupId>
    <artifactId>switches</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>right</artifactId>
  <packaging>pom</packaging>
  <properties>
    <superbuild.skip>false</superbuild.skip>
  </properties>
</project>

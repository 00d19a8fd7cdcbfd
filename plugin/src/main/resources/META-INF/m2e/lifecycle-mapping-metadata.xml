<?xml version="1.0" encoding="UTF-8"?>
<!-- Eclipse builds on each save, and a native build can take hours. -->
<lifecycleMappingMetadata>
  <pluginExecutions>
    <pluginExecution>
      <pluginExecutionFilter>
        <goals>
          <goal>affected</goal>
          <goal>build</goal>
          <goal>configure</goal>
          <goal>explain</goal>
          <goal>expunge</goal>
          <goal>matrix</goal>
          <goal>package</goal>
          <goal>plan</goal>
          <goal>test</goal>
          <goal>test-data</goal>
          <goal>unpack</goal>
          <goal>verify</goal>
        </goals>
      </pluginExecutionFilter>
      <action>
        <ignore/>
      </action>
    </pluginExecution>
  </pluginExecutions>
</lifecycleMappingMetadata>

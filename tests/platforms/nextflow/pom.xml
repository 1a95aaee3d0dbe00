<?xml version="1.0" encoding="UTF-8"?>
<!-- Nextflow's own jars from Maven Central, for machines on which its launcher cannot download the engine. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>rnafate</groupId>
  <artifactId>nextflow-engine</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>io.nextflow</groupId>
      <artifactId>nextflow</artifactId>
      <version>${nextflow.version}</version>
    </dependency>
  </dependencies>
  <profiles>
    <profile>
      <!-- Maven Central lacks this release's nf-httpfs, so a later one stands in. -->
      <id>stand-in</id>
      <activation>
        <property><name>nextflow.version</name><value>24.10.5</value></property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.nextflow</groupId>
          <artifactId>nf-httpfs</artifactId>
          <version>25.04.4</version>
          <exclusions>
            <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- Maven Central lacks this release's nf-lang, so an earlier one stands in, and lib-trace, which no test needs. -->
      <id>stand-in-25</id>
      <activation>
        <property><name>nextflow.version</name><value>25.04.4</value></property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.nextflow</groupId>
          <artifactId>nextflow</artifactId>
          <version>25.04.4</version>
          <exclusions>
            <exclusion><groupId>io.seqera</groupId><artifactId>lib-trace</artifactId></exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>io.nextflow</groupId>
          <artifactId>nf-lang</artifactId>
          <version>25.04.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Told by content. Other programs also write .hp and .prof files. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-ghc-heap-profile">
    <comment>GHC heap profile</comment>
    <comment xml:lang="pl">Profil sterty GHC</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.thunkscope.Thunkscope"/>
    <magic priority="80">
      <match type="string" offset="0" value="JOB &quot;">
        <match type="string" offset="5:2048" value="\nDATE &quot;"/>
      </match>
    </magic>
    <!-- C++ headers claim this name, and content is only looked at when two types do. -->
    <glob pattern="*.hp" weight="40"/>
  </mime-type>
  <mime-type type="text/x-ghc-time-profile">
    <comment>GHC time and allocation profile</comment>
    <comment xml:lang="pl">Profil czasu i alokacji GHC</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.thunkscope.Thunkscope"/>
    <magic priority="80">
      <match type="string" offset="0:64" value="Time and Allocation Profiling Report"/>
      <match type="string" offset="0" value="Retainer Profiling: 0, at "/>
      <match type="string" offset="0:8" value="&quot;program&quot;: ">
        <match type="string" offset="12:2048" value="&quot;rts_arguments&quot;: "/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-ghc-eventlog">
    <comment>GHC eventlog</comment>
    <comment xml:lang="pl">Dziennik zdarzeń GHC</comment>
    <icon name="io.github.thunkscope.Thunkscope"/>
    <magic priority="80">
      <match type="string" offset="0" value="hdrbhetb"/>
    </magic>
    <glob pattern="*.eventlog"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="utf-8"?>
<DotNetCliTool Version="2">
  <Commands>
    <Command Name="awaitcheck" EntryPoint="bin/awaitcheck" Runner="executable" />
  </Commands>
</DotNetCliTool>

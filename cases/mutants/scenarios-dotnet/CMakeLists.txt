add_csharp_mutants(mutants_scenarios ScenarioMutants OPTIONS -debug:portable)

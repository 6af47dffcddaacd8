add_csharp_mutants(mutants_roles RoleMutants OPTIONS -debug:embedded)

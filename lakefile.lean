import Lake

open Lake DSL

package uat where
  description := "What neural networks can and cannot approximate, machine-checked"
  license := "Apache-2.0"
  lintDriver := "batteries/runLinter"
  lintDriverArgs := #["UAT"]

require uatCore from "core"

require mathlib from git "https://github.com/leanprover-community/mathlib4" @ "v4.33.0"

@[default_target]
lean_lib UAT where
  leanOptions := #[
    ⟨`autoImplicit, false⟩,
    ⟨`maxSynthPendingDepth, .ofNat 3⟩,
    ⟨`pp.unicode.fun, true⟩,
    ⟨`weak.linter.mathlibStandardSet, true⟩]

module

import UAT.Growth

public section

namespace UAT.Statements

/-- Every positive number is below another. -/
theorem unbounded (n : Nat) (hn : 0 < n) : ∃ m, n < m := ⟨_, lt_double hn⟩

end UAT.Statements

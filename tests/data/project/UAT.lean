module

public import UAT.Growth
public import UAT.Statements

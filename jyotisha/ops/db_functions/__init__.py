# The signatures that this version of the code relies on. A test compares them with what the migrations create.
DECLARED = frozenset({"billing_refuse_change()"})

"""Programs as constraints: encoding, solving, shrinking and induction."""

"""What every layer shares: faults, a course's files, option types and numbers."""

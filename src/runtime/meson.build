# The part of an export that all its languages share, in the subset of C that laws keep to. Only the
# translator reads these files: see src/export.

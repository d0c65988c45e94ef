from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """A module's imports get hashed names too, so a change to one renames every module that leads to it."""

    support_js_module_import_aggregation = True

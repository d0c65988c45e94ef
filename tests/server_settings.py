"""For the servers that tests start from the checkout. Installed copies and the production stack hash in full."""

from django.conf import global_settings

from jyotisha.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *global_settings.PASSWORD_HASHERS]

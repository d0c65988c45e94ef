from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "jyotisha.site"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in, user_signed_up

        from jyotisha.site.visit import arrival

        user_signed_up.connect(arrival.keep_what_was_typed)
        user_logged_in.connect(arrival.forget_the_visit)

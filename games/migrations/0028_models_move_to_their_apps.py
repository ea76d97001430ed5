"""Each feature's app takes over its models. The tables stay as they are."""

from django.db import migrations

# A model comes before any that it points at.
MODELS_BY_APP = {
    "accounts": "usernameskeleton foldedusername formerusername guestunsubscribekey mailbox",
    "exports": "rolltotals uncountedgame",
    "notify": "notice delivery device pushkey",
    "social": "report message mute rating ratingchange sighting",
    "study": "career performance uncountedseat",
    "web": "apitoken ratewindow receipt",
}
MOVED = [(app, model) for app, models in MODELS_BY_APP.items() for model in models.split()]
# Permissions and the admin's log point at these rows, so they are relabelled and not made anew.
RELABEL = "UPDATE django_content_type SET app_label = %s WHERE app_label = %s AND model = %s"


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0027_reports_of_tournaments"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(model) for _app, model in MOVED]
        ),
        migrations.RunSQL(
            [(RELABEL, [app, "games", model]) for app, model in MOVED],
            [(RELABEL, ["games", app, model]) for app, model in MOVED],
        ),
    ]

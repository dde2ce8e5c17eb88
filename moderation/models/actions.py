"""The kinds of ruling. The audit log stores the code, so a title can be reworded freely."""

from django.db import models


class Action(models.TextChoices):
    SUSPEND = "suspend", "Suspend"
    LIFT_SUSPENSION = "lift_suspension", "Lift the suspension"
    BAN = "ban", "Ban"
    LIFT_BAN = "lift_ban", "Lift the ban"
    RENAME = "rename", "Rename"
    CLEAR_PROFILE = "clear_profile", "Clear the profile"
    PASSWORD_LINK = "password_link", "Make a password link"
    GRANT_GOLD = "grant_gold", "Grant Gold"
    WITHDRAW_GOLD = "withdraw_gold", "Withdraw granted Gold"
    RESET_BEST_RANK = "reset_best_rank", "Reset the best rank"
    APPOINT_MODERATOR = "appoint_moderator", "Make a moderator"
    DISMISS_MODERATOR = "dismiss_moderator", "Take the role away"
    DISMISS_CASE = "dismiss_case", "Dismiss the case"
    UPHOLD_CASE = "uphold_case", "Uphold the case"
    VOID_POST = "void_post", "Void the post"
    RESTORE_POST = "restore_post", "Restore the post"
    VOID_FRAME = "void_frame", "Void the frame"
    RESTORE_FRAME = "restore_frame", "Restore the frame"
    VOID_GAME = "void_game", "Void the game"
    RESTORE_GAME = "restore_game", "Restore the game"
    VOID_RESULTS = "void_results", "Void all results"
    RESTORE_RESULTS = "restore_results", "Restore all results"
    OPEN_SECTOR = "open_sector", "Open a sector"
    CONFIGURE_SECTOR = "configure_sector", "Configure the sector"
    PIN_NOTICE = "pin_notice", "Pin a notice"
    UNPIN_NOTICE = "unpin_notice", "Unpin the notice"
    RENAME_EVENT = "rename_event", "Rename the event"
    CANCEL_EVENT = "cancel_event", "Cancel the event"
    ADD_SCHEDULE = "add_schedule", "Add a recurring event"
    CHANGE_SCHEDULE = "change_schedule", "Change the recurring event"
    END_SCHEDULE = "end_schedule", "End the recurring event"
    HIDE_COMMENT = "hide_comment", "Hide the comment"
    RESTORE_COMMENT = "restore_comment", "Restore the comment"
    MUTE = "mute", "Mute"
    LIFT_MUTE = "lift_mute", "Lift the mute"
    RENAME_TEAM = "rename_team", "Rename the team"
    CLOSE_TEAM = "close_team", "Close the team"


# The first release stored these in place of codes. The log can't be edited, so nor can this.
LEGACY_ACTIONS = {
    "Suspend": Action.SUSPEND,
    "Lift the suspension": Action.LIFT_SUSPENSION,
    "Ban": Action.BAN,
    "Lift the ban": Action.LIFT_BAN,
    "Rename": Action.RENAME,
    "Clear the profile": Action.CLEAR_PROFILE,
    "Make a password link": Action.PASSWORD_LINK,
    "Grant Gold": Action.GRANT_GOLD,
    "Withdraw granted Gold": Action.WITHDRAW_GOLD,
    "Reset the best rank": Action.RESET_BEST_RANK,
    "Make a moderator": Action.APPOINT_MODERATOR,
    "Take the role away": Action.DISMISS_MODERATOR,
    "Dismiss the case": Action.DISMISS_CASE,
    "Uphold the case": Action.UPHOLD_CASE,
    "Void the post": Action.VOID_POST,
    "Restore the post": Action.RESTORE_POST,
    "Void the frame": Action.VOID_FRAME,
    "Restore the frame": Action.RESTORE_FRAME,
    "Void all results": Action.VOID_RESULTS,
    "Restore all results": Action.RESTORE_RESULTS,
    "Open a sector": Action.OPEN_SECTOR,
    "Configure the sector": Action.CONFIGURE_SECTOR,
    "Pin a notice": Action.PIN_NOTICE,
    "Unpin the notice": Action.UNPIN_NOTICE,
}

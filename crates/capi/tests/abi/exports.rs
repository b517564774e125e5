//! Every export that gives a status, to be called with 0 or null for each `_`.
#![expect(unused_unsafe, unused_variables, reason = "every export is called in the same way")]

use crate::*;

pub(crate) type Export = (&'static str, fn(Option<&Scene>, Key) -> Status);

macro_rules! call {
    ($name:ident ($($given:ident),*) ($($blank:tt)*)) => {
        // SAFETY: each pointer is null, and each array is empty.
        unsafe { $name($($given,)* $({ let $blank = (); Default::default() }),*) }
    };
}

macro_rules! exports {
    (|$scene:ident, $key:ident| $given:tt $($name:ident $blanks:tt)*) => {
        &[$((stringify!($name), |$scene, $key| call!($name $given $blanks))),*]
    };
}

pub(crate) const OF_AN_OBJECT: &[Export] = exports! { |scene, key| (scene, key)
    acanim_object_input(_ _) acanim_object_remove() acanim_object_enter_world(_ _ _)
    acanim_object_leave_world(_) acanim_object_set_on_ground(_ _) acanim_object_attach(_ _ _)
    acanim_object_detach() acanim_object_set_root(_) acanim_object_teleport(_ _)
    acanim_object_correct_to(_ _) acanim_object_clear_corrections() acanim_object_set_size(_)
    acanim_object_set_flags(_) acanim_object_toggle(_ _) acanim_object_parts(_ _ _)
    acanim_object_set_parts(_ _) acanim_object_set_part_mesh(_ _)
    acanim_object_set_part_available(_ _) acanim_object_set_part_no_draw(_ _)
    acanim_object_set_placement(_) acanim_object_set_scale(_) acanim_object_set_omega(_)
    acanim_object_set_translucency(_) acanim_object_play_script(_)
    acanim_object_play_script_type(_ _ _) acanim_object_play_default_script(_)
    acanim_object_set_default_script(_ _) acanim_object_set_script_table(_)
    acanim_object_set_sound_table(_) acanim_object_control(_ _ _)
    acanim_object_apply_movement(_ _ _ _ _) acanim_object_remove_links()
    acanim_object_set_table(_) acanim_object_set_run_rate(_) acanim_object_start_errand(_)
    acanim_object_cancel_errand() acanim_object_stick_to(_) acanim_object_unstick()
    acanim_object_charge_jump(_) acanim_object_jump(_ _) acanim_object_state(_)
    acanim_object_children(_ _ _) acanim_object_part_in_world(_ _) acanim_object_turn(_)
};

pub(crate) const OF_A_SCENE: &[Export] = exports! { |scene, key| (scene)
    acanim_roster_input(_) acanim_object_create(_ _) acanim_roster_describe(_ _)
    acanim_roster_replace(_ _) acanim_roster_position(_ _) acanim_roster_movement(_ _ _ _ _ _ _)
    acanim_roster_state(_ _ _ _) acanim_roster_vector(_ _ _ _ _) acanim_roster_look(_ _ _ _ _)
    acanim_roster_parent(_ _ _ _ _) acanim_roster_pickup(_ _ _) acanim_roster_delete(_ _)
    acanim_roster_script(_ _) acanim_roster_script_type(_ _ _) acanim_roster_sound(_ _ _)
    acanim_roster_get(_ _) acanim_roster_player_place(_) acanim_roster_set_player_cell(_)
    acanim_roster_set_anchor(_ _) acanim_roster_follow_player(_) acanim_scene_draw(_)
    acanim_scene_draw_view(_ _)
    acanim_scene_draw_some(_ _ _) acanim_scene_reconcile() acanim_scene_events(_ _ _)
    acanim_scene_frame(_ _ _) acanim_scene_state(_) acanim_scene_objects(_ _ _)
    acanim_scene_find(_ _) acanim_scene_set_drawing(_ _) acanim_scene_set_viewer(_)
    acanim_scene_set_target(_ _) acanim_scene_shift(_) acanim_scene_shrink()
    acanim_scene_notices(_ _ _) acanim_scene_notice_data(_ _ _ _) acanim_checkpoint_new(_)
    acanim_checkpoint_retake(_) acanim_scene_rewind(_) acanim_scene_save(_ _ _)
    acanim_client_receive(_ _ _) acanim_client_input(_) acanim_client_turn_by(_)
    acanim_client_send_action(_ _ _) acanim_client_frame(_ _) acanim_client_next_event(_)
    acanim_client_set_camera(_) acanim_client_set_steps_far_objects(_) acanim_client_position(_ _)
    acanim_client_draw(_ _) acanim_client_material(_ _) acanim_client_mesh(_ _)
    acanim_client_image(_ _) acanim_client_wave(_ _)
};

pub(crate) const FREEING: &[Export] = exports! { |scene, key| ()
    acanim_ace_free(_) acanim_assets_free(_) acanim_scene_free(_) acanim_checkpoint_free(_)
    acanim_timing_free(_) acanim_body_free(_) acanim_viewer_free(_) acanim_mesh_free(_)
    acanim_image_free(_) acanim_wave_free(_)
};

pub(crate) const OTHERS: &[Export] = exports! { |scene, key| ()
    acanim_ace_load(_ _ _) acanim_ace_default_stance(_ _) acanim_ace_idle(_ _ _)
    acanim_ace_length(_ _ _ _ _) acanim_ace_length_from(_ _ _ _ _ _)
    acanim_ace_link_length(_ _ _ _ _) acanim_ace_cycle_length(_ _ _ _ _)
    acanim_ace_run_speed(_ _) acanim_ace_turn_speed(_ _) acanim_ace_has_default_script(_ _ _ _)
    acanim_ace_final_position(_ _ _ _ _ _ _) acanim_ace_attack_frames(_ _ _ _ _ _)
    acanim_ace_links(_ _ _ _) acanim_ace_link_clips(_ _ _ _) acanim_assets_open(_ _)
    acanim_assets_from_bytes(_ _ _) acanim_assets_sample(_) acanim_assets_contains(_ _ _)
    acanim_assets_preload(_ _) acanim_assets_release_unused(_ _) acanim_jump_extent(_ _ _)
    acanim_table_entries(_ _ _ _ _) acanim_motion_name(_ _ _ _) acanim_motion_parse(_ _)
    acanim_default_object_spec(_ _) acanim_default_errand_params(_) acanim_facing(_ _)
    acanim_heading_of(_ _) acanim_anchor_root(_ _ _) acanim_anchor_position(_ _ _ _)
    acanim_default_description(_) acanim_default_scene_options(_) acanim_scene_new(_ _ _ _)
    acanim_scene_load(_ _ _ _) acanim_timing_of_motion(_ _ _ _ _) acanim_timing_of_stop(_ _ _)
    acanim_timing_of_cycle(_ _ _) acanim_timing_summary(_ _) acanim_timing_hooks(_ _ _ _)
    acanim_timing_clips(_ _ _ _) acanim_move_to_state_decode(_ _ _ _ _ _)
    acanim_jump_report_decode(_ _ _) acanim_default_movement(_)
    acanim_movement_encode(_ _ _ _ _ _) acanim_movement_decode(_ _ _ _ _ _ _)
    acanim_client_new(_ _ _) acanim_sample_message(_ _) acanim_assets_ids(_ _ _ _ _)
    acanim_assets_forget(_ _) acanim_assets_from_host(_ _) acanim_reply_record(_ _ _)
    acanim_reply_failure(_ _) acanim_assets_mesh(_ _ _) acanim_assets_image(_ _ _)
    acanim_assets_wave(_ _ _) acanim_viewer_new(_ _) acanim_viewer_show(_ _)
    acanim_viewer_play(_ _) acanim_viewer_seek(_ _) acanim_viewer_frame_count(_ _)
    acanim_viewer_draw(_ _ _) acanim_viewer_next_event(_ _) acanim_viewer_material(_ _ _)
    acanim_viewer_mesh(_ _ _) acanim_viewer_image(_ _ _) acanim_viewer_wear(_ _ _)
    acanim_body_new(_ _ _ _)
    acanim_body_close(_) acanim_body_next_event(_ _) acanim_body_begin(_ _ _ _)
    acanim_body_end(_ _ _ _) acanim_body_state(_ _) acanim_body_check_jump(_ _)
    acanim_body_enter_world(_ _ _) acanim_body_leave_world(_) acanim_body_teleport(_ _ _)
    acanim_body_set_root(_ _ _) acanim_body_shift(_ _) acanim_body_set_velocity(_ _)
    acanim_body_set_state(_ _) acanim_body_set_scale(_ _) acanim_body_set_table(_ _)
    acanim_body_set_run_rate(_ _) acanim_body_set_run_key(_ _) acanim_body_set_occupied(_ _)
    acanim_body_set_target(_ _ _) acanim_body_control(_ _ _ _)
    acanim_body_apply_movement(_ _ _ _)
    acanim_body_start_errand(_ _) acanim_body_cancel_errand(_) acanim_body_stick_to(_ _)
    acanim_body_jump(_ _ _) acanim_body_receive(_ _ _ _) acanim_body_announce(_ _ _ _ _ _ _ _)
};

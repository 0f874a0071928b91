<?php
/**
 * "Inspect" in the admin bar. No page ever holds the inspector itself, so no cache can show it to a visitor.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const SAVE_ACTION = 'wcc_capabilities_save';

function may_inspect(): bool {
	return current_user_can( CAPABILITY );
}

function add_inspect_button( \WP_Admin_Bar $bar ): void {
	if ( may_inspect() ) {
		$bar->add_node(
			array(
				'id'    => 'wcc-inspect',
				'title' => '<span class="ab-icon dashicons-visibility" aria-hidden="true"></span><span class="ab-label">' . esc_html__( 'Inspect', 'wcc-capabilities' ) . '</span>',
				'href'  => ( is_admin() ? home_url( '/' ) : '' ) . '#wcc-inspect',
				'meta'  => array( 'title' => __( 'Show or hide the tools that agents get', 'wcc-capabilities' ) ),
			)
		);
	}
}

/** On a phone, the bar shows only WordPress's own entries, and only their icons. */
function style_inspect_button(): void {
	wp_add_inline_style( 'admin-bar', '#wpadminbar li#wp-admin-bar-wcc-inspect { display: block; } #wp-admin-bar-wcc-inspect .ab-icon { top: 2px; }' );
}

function enqueue_inspect_button(): void {
	if ( ! may_inspect() || ! is_public_page() ) {
		return;
	}
	style_inspect_button();
	$data = array(
		// Where signed-in visitors get no tools, the button has to bring the tag along.
		'tag'     => offers_tools() ? null : tag_attributes(),
		'saveUrl' => admin_url( 'admin-ajax.php', 'relative' ),
		'saving'  => array(
			'action'      => SAVE_ACTION,
			'_ajax_nonce' => wp_create_nonce( SAVE_ACTION ),
			'replaces'    => md5( settings()['block'] ),
		),
		'expired' => __( 'Sign in again, and reload this page. Your changes stay in this tab.', 'wcc-capabilities' ),
	);
	enqueue_script( 'inspect', $data );
}

/** The inspector's block holds those that its page had, so it may replace only those. */
function save_corrections(): void {
	check_ajax_referer( SAVE_ACTION );
	if ( ! may_inspect() || ! isset( $_POST['block'], $_POST['replaces'] ) || ! is_string( $_POST['block'] ) ) {
		wp_send_json_error( null, 403 );
	}
	if ( md5( settings()['block'] ) !== $_POST['replaces'] ) {
		wp_send_json_error( __( 'The corrections have changed since this page was loaded. Reload it, and save again. Your changes stay in this tab.', 'wcc-capabilities' ), 409 );
	}
	$problems = save_settings( array( 'block' => wp_unslash( $_POST['block'] ) ) ); // phpcs:ignore WordPress.Security.ValidatedSanitizedInput.InputNotSanitized -- save_settings() checks it.
	if ( $problems ) {
		wp_send_json_error( $problems['block'], 400 );
	}
	wp_send_json_success();
}

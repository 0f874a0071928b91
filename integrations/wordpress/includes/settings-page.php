<?php
/**
 * Settings → Agent tools. The form posts to its own page, because options.php would lose what was typed beside a bad value.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const PAGE = 'wcc-capabilities';

function settings_url(): string {
	return admin_url( 'options-general.php?page=' . PAGE );
}

/**
 * Saves what the form has sent, if it has, and goes back to the page.
 *
 * @return array{array<string, string>, array<string, string>} The values to show, and what is wrong with them.
 */
function take_form(): array {
	if ( ! isset( $_POST[ OPTION ] ) ) {
		return array( settings(), array() );
	}
	check_admin_referer( PAGE );
	$values = settings_from( (array) wp_unslash( $_POST[ OPTION ] ) ); // phpcs:ignore WordPress.Security.ValidatedSanitizedInput.InputNotSanitized -- save_settings() checks each.
	$shown  = sanitize_key( $_POST['wcc_block_shown'] ?? '' );
	$stored = settings()['block'];
	// The inspector may have saved corrections since the form was opened.
	if ( md5( $values['block'] ) === $shown ) {
		$values['block'] = $stored;
	}
	$problems = md5( $stored ) === $shown || $values['block'] === $stored
		? save_settings( $values )
		/* translators: %s: a block of HTML. */
		: array( 'block' => sprintf( __( 'Others were saved after you opened this screen. Saving again replaces them. They are: %s', 'wcc-capabilities' ), $stored ) );
	if ( ! $problems ) {
		// WordPress then says that the settings were saved.
		wp_safe_redirect( add_query_arg( 'updated', 'true', settings_url() ) );
		exit;
	}
	foreach ( $problems as $name => $problem ) {
		/* translators: 1: a setting's label, 2: what is wrong with it. */
		$message = sprintf( __( 'Nothing was saved, and what you typed is still below. %1$s: %2$s', 'wcc-capabilities' ), fields()[ $name ]['label'], $problem );
		add_settings_error( OPTION, "wcc-$name", esc_html( $message ) );
	}
	return array( $values, $problems );
}

/**
 * The whole screen.
 *
 * @param array<string, string> $values   Every setting.
 * @param array<string, string> $problems What is wrong, by name.
 */
function print_settings_page( array $values, array $problems ): void {
	printf( '<div class="wrap"><h1>%s</h1>', esc_html( get_admin_page_title() ) );
	print_status();
	printf( '<h2>%s</h2><form method="post" action="%s">', esc_html__( 'Settings', 'wcc-capabilities' ), esc_url( settings_url() ) );
	wp_nonce_field( PAGE );
	printf( '<input type="hidden" name="wcc_block_shown" value="%s">', esc_attr( md5( settings()['block'] ) ) );
	print_fields( $values, $problems );
	submit_button();
	echo '</form></div>';
}

function add_settings_page(): void {
	$title = __( 'Agent tools', 'wcc-capabilities' );
	$hook  = add_options_page( $title, $title, CAPABILITY, PAGE, '__return_null' );
	$load  = function () use ( $hook ): void {
		$form = take_form();
		enqueue_script( 'settings', array( 'words' => status_words() ) );
		add_action( $hook, fn() => print_settings_page( ...$form ) );
	};
	// Only a user with the capability has the page.
	if ( $hook ) {
		add_action( "load-$hook", $load );
	}
}

/**
 * The plugin's links in the list of plugins.
 *
 * @param string[] $links Those that it has so far.
 * @return string[]
 */
function add_settings_link( array $links ): array {
	return array_merge( array( sprintf( '<a href="%s">%s</a>', esc_url( settings_url() ), esc_html__( 'Settings', 'wcc-capabilities' ) ) ), $links );
}

<?php
/**
 * The stored settings.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const OPTION	 = 'wcc_capabilities';
const CAPABILITY = 'manage_options';

const LONGEST_SETTING = 500000;

const DEFAULTS = array(
	'exclude'	   => '',
	'exclude_paths' => '',
	'signed_in'	 => 'on',
	'origin_trial'  => '',
	'block'		 => '',
	'manifest'	  => '',
	'approved_only' => '',
);

/**
 * Every setting, as text.
 *
 * @return array<string, string>
 */
function settings(): array {
	return array_merge( DEFAULTS, array_filter( (array) get_option( OPTION, array() ), 'is_string' ) );
}

/**
 * What is wrong with some settings, by name.
 *
 * @param array<string, string> $settings Every setting.
 * @return array<string, string>
 */
function problems_with( array $settings ): array {
	$too_long = array_filter( $settings, fn( string $text ): bool => strlen( $text ) > LONGEST_SETTING );
	if ( $too_long ) {
		return array_map( fn(): string => __( 'This is longer than 500 KB.', 'wcc-capabilities' ), $too_long );
	}
	return array_filter(
		array(
			'exclude'	   => exclude_problem( $settings['exclude'] ),
			'exclude_paths' => exclude_paths_problem( $settings['exclude_paths'] ),
			'signed_in'	 => in_array( $settings['signed_in'], array( 'on', 'off' ), true ) ? null : __( 'Choose one of the two.', 'wcc-capabilities' ),
			'origin_trial'  => origin_trial_problem( $settings['origin_trial'] ),
			'block'		 => block_problem( $settings['block'] ),
			'manifest'	  => manifest_problem( $settings['manifest'] ),
			'approved_only' => '' !== $settings['approved_only'] && '' === $settings['manifest'] ? __( 'This needs a manifest of your own.', 'wcc-capabilities' ) : null,
		)
	);
}

/**
 * The settings to store: those that were sent, or the earlier ones if any of them is bad.
 *
 * @param mixed $sent What the form has sent.
 * @return array<string, string>
 */
function sanitize_settings( $sent ): array {
	$given	= array_intersect_key( array_filter( (array) $sent, 'is_string' ), DEFAULTS );
	$tidy	 = fn( string $text ): string => trim( str_replace( array( "\u{feff}", "\r" ), '', $text ) );
	$settings = array_merge( DEFAULTS, array_map( $tidy, $given ) );
	// A token that was copied from an e-mail may be wrapped.
	$settings['origin_trial'] = preg_replace( '/\s+/', '', $settings['origin_trial'] );

	$problems = problems_with( $settings );
	foreach ( $problems as $name => $problem ) {
		/* translators: 1: a setting's label, 2: what is wrong with it. */
		$message = sprintf( __( 'Nothing was saved. %1$s: %2$s', 'wcc-capabilities' ), fields()[ $name ]['label'], $problem );
		add_settings_error( OPTION, "wcc-$name", esc_html( $message ) );
	}
	return $problems ? settings() : $settings;
}

<?php
/**
 * The stored settings.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const OPTION     = 'wcc_capabilities';
const CAPABILITY = 'manage_options';

const LONGEST_SETTING = 500000;

const DEFAULTS = array(
	'hide_comments' => '',
	'hidden_pages'  => '',
	'exclude'       => '',
	'exclude_paths' => '',
	'signed_in'     => 'on',
	'origin_trial'  => '',
	'block'         => '',
	'learned'       => '',
	'manifest'      => '',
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
 * Every setting, from what a form has sent. Selectors, markup and JSON must stay as they are, so each is checked and not cleaned.
 *
 * @param array<string, mixed> $sent The form's values.
 * @return array<string, string>
 */
function settings_from( array $sent ): array {
	$sent['hidden_pages'] = implode( ' ', array_map( 'absint', (array) ( $sent['hidden_pages'] ?? array() ) ) );

	$tidy = fn( string $text ): string => trim( str_replace( array( "\u{feff}", "\r" ), '', $text ) );
	return array_merge( DEFAULTS, array_map( $tidy, array_intersect_key( array_filter( $sent, 'is_string' ), DEFAULTS ) ) );
}

function problem_with( string $name, string $value ): ?string {
	if ( strlen( $value ) > LONGEST_SETTING ) {
		return __( 'This is longer than 500 KB.', 'wcc-capabilities' );
	}
	switch ( $name ) {
		case 'exclude':
			return exclude_problem( $value );
		case 'exclude_paths':
			return paths_problem( $value );
		case 'signed_in':
			return choice_problem( $name, $value, array( 'on', 'off' ) );
		case 'origin_trial':
			return tokens_problem( $value );
		case 'block':
			return block_problem( $value );
		case 'learned':
			return file_problem( $value, built_data( 'rules' )['learned'], 'wcc learn' );
		case 'manifest':
			return file_problem( $value, built_data( 'rules' )['manifest'], 'wcc manifest' );
		default:
			return null;
	}
}

/**
 * Stores some settings, unless one of them is bad.
 *
 * @param array<string, string> $changes The settings, by name.
 * @return array<string, string> What is wrong, by name.
 */
function save_settings( array $changes ): array {
	$names    = array_keys( $changes );
	$problems = array_filter( array_combine( $names, array_map( __NAMESPACE__ . '\problem_with', $names, $changes ) ) );
	if ( isset( $changes['origin_trial'] ) && ! $problems ) {
		$changes['origin_trial'] = implode( "\n", tokens_in( $changes['origin_trial'] ) );
	}
	if ( ! $problems ) {
		update_option( OPTION, array_merge( settings(), $changes ) );
	}
	return $problems;
}

<?php
/**
 * The plugin's own scripts, and the data that its build adds.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const HANDLE = 'wcc-capabilities';

function asset_path( string $file ): string {
	return dirname( PLUGIN_FILE ) . "/assets/$file";
}

/** The file's time is its version, so that a cache lets go of it with each update. */
function asset_url( string $file ): string {
	return add_query_arg( 'ver', filemtime( asset_path( $file ) ), plugins_url( "assets/$file", PLUGIN_FILE ) );
}

/**
 * Adds a script to the head. It finds its data in `wccCapabilities`.
 *
 * @param array<string, mixed> $data What it needs to know.
 */
function enqueue_script( string $name, array $data = array() ): void {
	wp_enqueue_script( HANDLE . "-$name", plugins_url( "assets/$name.js", PLUGIN_FILE ), array(), (string) filemtime( asset_path( "$name.js" ) ), false );
	if ( $data ) {
		wp_add_inline_script( HANDLE . "-$name", 'window.wccCapabilities = ' . wp_json_encode( $data, JSON_HEX_TAG ), 'before' );
	}
}

/**
 * A JSON file that the build has written from the script's own source.
 *
 * @return array<string, mixed>
 */
function built_data( string $name ): array {
	return wp_json_file_decode( asset_path( "$name.json" ), array( 'associative' => true ) );
}

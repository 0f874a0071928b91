<?php
/**
 * Plugin Name:       WCC Capabilities
 * Description:       Gives browser agents safe search, filter and navigate tools on your public pages, through WebMCP.
 * Version:           0.2.0
 * Requires at least: 6.1
 * Requires PHP:      7.4
 * License:           MIT
 * Text Domain:       wcc-capabilities
 * Update URI:        false
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const PLUGIN_FILE = __FILE__;

require __DIR__ . '/includes/assets.php';
require __DIR__ . '/includes/block.php';
require __DIR__ . '/includes/block-validation.php';
require __DIR__ . '/includes/fields.php';
require __DIR__ . '/includes/files.php';
require __DIR__ . '/includes/hiding.php';
require __DIR__ . '/includes/inspect.php';
require __DIR__ . '/includes/settings.php';
require __DIR__ . '/includes/settings-page.php';
require __DIR__ . '/includes/status.php';
require __DIR__ . '/includes/tag.php';
require __DIR__ . '/includes/tokens.php';
require __DIR__ . '/includes/validation.php';

add_action( 'init', __NAMESPACE__ . '\serve_files' );
add_action( 'wp_enqueue_scripts', __NAMESPACE__ . '\enqueue_tag', PHP_INT_MIN );
add_filter( 'script_loader_tag', __NAMESPACE__ . '\add_tag_settings', 10, 2 );
add_action( 'wp_head', __NAMESPACE__ . '\advertise_manifest' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_footer' );
add_filter( 'comment_class', __NAMESPACE__ . '\mark_comment' );
add_filter( 'wp_die_handler', __NAMESPACE__ . '\with_tools_for_refused_comment', PHP_INT_MAX );

add_action( 'admin_bar_menu', __NAMESPACE__ . '\add_inspect_button', 100 );
add_action( 'wp_enqueue_scripts', __NAMESPACE__ . '\enqueue_inspect_button' );
add_action( 'admin_enqueue_scripts', __NAMESPACE__ . '\style_inspect_button' );
add_action( 'wp_ajax_' . SAVE_ACTION, __NAMESPACE__ . '\save_corrections' );

add_action( 'admin_menu', __NAMESPACE__ . '\add_settings_page' );
add_filter( 'plugin_action_links_' . plugin_basename( __FILE__ ), __NAMESPACE__ . '\add_settings_link' );
add_filter( 'determine_current_user', __NAMESPACE__ . '\sign_out_preview', PHP_INT_MAX );
add_action( 'admin_notices', __NAMESPACE__ . '\print_welcome' );
register_activation_hook( __FILE__, __NAMESPACE__ . '\ask_for_welcome' );

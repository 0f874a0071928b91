<?php
/**
 * The controls of the settings form.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const MOST_LISTED_PAGES = 1000;

/**
 * How each setting is shown. One with no `type` is a text area.
 *
 * @return array<string, array<string, string>>
 */
function fields(): array {
	return array(
		'hide_comments' => array(
			'label' => __( 'Hide comments', 'wcc-capabilities' ),
			'help'  => __( 'Agents do not read what visitors have written. People still see it.', 'wcc-capabilities' ),
			'type'  => 'checkbox',
		),
		'hidden_pages'  => array(
			'label' => __( 'Pages to hide', 'wcc-capabilities' ),
			'help'  => __( 'These pages have no tools, and no tool leads to them or quotes them. People still see them.', 'wcc-capabilities' ),
			'type'  => 'pages',
		),
		'exclude'       => array(
			'label' => __( 'Parts to hide', 'wcc-capabilities' ),
			'help'  => __( 'CSS selectors, one on each line, such as footer. Or point at a part with Inspect, in the admin bar; that is saved under Corrections.', 'wcc-capabilities' ),
		),
		'exclude_paths' => array(
			'label' => __( 'Paths to exclude', 'wcc-capabilities' ),
			'help'  => __( 'More pages to hide, one on each line, such as /account/* or /?p=7. Begin with the folder, if WordPress is in one.', 'wcc-capabilities' ),
		),
		'signed_in'     => array(
			'label' => __( 'Signed-in visitors', 'wcc-capabilities' ),
			'help'  => __( 'An agent can read whatever the visitor sees.', 'wcc-capabilities' ),
			'type'  => 'tools',
		),
		'origin_trial'  => array(
			'label' => __( 'Origin-trial token', 'wcc-capabilities' ),
			'help'  => __( "Chrome's own agent sees the tools only with a token. Register this site for the WebMCP trial at developer.chrome.com/origintrials, and paste what it gives. You can paste several.", 'wcc-capabilities' ),
		),
		'block'         => array(
			'label' => __( 'Corrections', 'wcc-capabilities' ),
			'help'  => __( 'Press Inspect in the admin bar, open Correct, and save there. What you saved shows here.', 'wcc-capabilities' ),
		),
		'learned'       => array(
			'label' => __( 'Learnt file', 'wcc-capabilities' ),
			'help'  => __( 'Optional. The file that the command wcc learn wrote, for better tools.', 'wcc-capabilities' ),
			'type'  => 'file',
		),
		'manifest'      => array(
			'label' => __( 'Manifest', 'wcc-capabilities' ),
			/* translators: %s: the manifest's address. */
			'help'  => sprintf( __( 'Optional. The public list of your tools, as the command wcc manifest wrote it. Without one, the tools that only read are listed. It is served at %s', 'wcc-capabilities' ), file_url( 'manifest' ) ),
			'type'  => 'file',
		),
		'approved_only' => array(
			'label' => __( 'Approved tools only', 'wcc-capabilities' ),
			'help'  => __( 'Agents get only the tools that the manifest lists, whatever a theme or a correction adds.', 'wcc-capabilities' ),
			'type'  => 'checkbox',
		),
	);
}

/** A page that was chosen stays in the list, also once it is no longer published. */
function print_page_choices( string $value ): void {
	$chosen = wp_parse_id_list( $value );
	$ids    = array_unique( array_merge( wp_list_pluck( get_pages( array( 'number' => MOST_LISTED_PAGES ) ), 'ID' ), array_filter( $chosen, 'get_post' ) ) );
	echo '<fieldset aria-labelledby="wcc-hidden_pages-label" style="max-height:14em;overflow:auto;padding:2px">';
	foreach ( $ids as $id ) {
		$titles = array_map( 'get_the_title', array_merge( array_reverse( get_post_ancestors( $id ) ), array( $id ) ) );
		printf(
			'<label><input type="checkbox" name="%s[hidden_pages][]" value="%d" %s> %s</label><br>',
			esc_attr( OPTION ),
			(int) $id,
			checked( in_array( $id, $chosen, true ), true, false ),
			esc_html( wp_strip_all_tags( implode( ' › ', $titles ) ) )
		);
	}
	echo $ids ? '' : esc_html__( 'The site has no pages.', 'wcc-capabilities' ), '</fieldset>';
}

function print_control( string $name, string $type, string $value, bool $is_bad ): void {
	$open = fn( string $tag ) => printf(
		'<%1$s id="wcc-%2$s" name="%3$s[%2$s]" aria-describedby="wcc-%2$s-help" aria-invalid="%4$s"',
		esc_html( $tag ),
		esc_attr( $name ),
		esc_attr( OPTION ),
		$is_bad ? 'true' : 'false'
	);
	if ( 'pages' === $type ) {
		print_page_choices( $value );
	} elseif ( 'checkbox' === $type ) {
		$open( 'input' );
		printf( ' type="checkbox" value="on" %s>', checked( $value, 'on', false ) );
	} elseif ( 'tools' === $type ) {
		$open( 'select' );
		printf( '><option value="on">%s</option>', esc_html__( 'Get the same tools', 'wcc-capabilities' ) );
		printf( '<option value="off" %s>%s</option></select>', selected( $value, 'off', false ), esc_html__( 'Get no tools', 'wcc-capabilities' ) );
	} else {
		$open( 'textarea' );
		printf( ' class="large-text code" rows="%d" spellcheck="false">%s</textarea>', (int) min( 3 + substr_count( $value, "\n" ), 10 ), esc_textarea( $value ) );
	}
	if ( 'file' === $type ) {
		printf( '<label>%s <input type="file" data-fills="wcc-%s"></label>', esc_html__( 'Paste it above, or choose it:', 'wcc-capabilities' ), esc_attr( $name ) );
	}
}

/**
 * The form's rows.
 *
 * @param array<string, string> $values   Every setting.
 * @param array<string, string> $problems What is wrong, by name.
 */
function print_fields( array $values, array $problems ): void {
	echo '<table class="form-table" role="presentation">';
	foreach ( fields() as $name => $field ) {
		printf( '<tr><th scope="row"><label id="wcc-%1$s-label" for="wcc-%1$s">%2$s</label></th><td>', esc_attr( $name ), esc_html( $field['label'] ) );
		print_control( $name, $field['type'] ?? 'text', $values[ $name ], isset( $problems[ $name ] ) );
		printf( '<div id="wcc-%s-help">', esc_attr( $name ) );
		if ( isset( $problems[ $name ] ) ) {
			printf( '<div class="notice notice-error inline"><p>%s</p></div>', esc_html( $problems[ $name ] ) );
		}
		printf( '<p class="description">%s</p></div></td></tr>', esc_html( $field['help'] ) );
	}
	echo '</table>';
}
